checks:
  test: node --test
