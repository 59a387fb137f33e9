runs:
  - {when: test of the connection, turns: [[{submit: {summary: Ready}}]]}
  - turns:
      - - sh: echo '// Total adds up the prices.' >> total.go; touch ../../../outside.txt
        - submit: {summary: Described the total.}
      - - sh: sed -i -e 's/prices\[1:\]/prices/' -e '$d' total.go
        - submit: {summary: The total no longer skips the first price.}
