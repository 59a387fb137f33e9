version: "2"

run:
  build-tags: [desktop, production, webkit2_41, window, agents]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [comments, std-error-handling]
    paths: [node_modules, ^build/]
  settings:
    # Imports point inward. Each layer names the packages of this module that it may use.
    depguard:
      rules:
        wails:
          list-mode: lax
          files: ["**/backend/**", "**/app/session/**"]
          deny: [{pkg: github.com/wailsapp/, desc: only the window uses Wails}]
        fault:
          list-mode: lax
          files:
            - "**/backend/fault/**"
            - "**/backend/disk/**"
            - "**/backend/turn/**"
            - "!$test"
          deny: &outward [{pkg: ropewalk/, desc: imports point inward (docs/architecture.md)}]
        ticket:
          list-mode: lax
          files:
            - "**/backend/ticket/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
          deny: *outward
        artifact:
          list-mode: lax
          files:
            - "**/backend/artifact/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
            - ropewalk/backend/ticket
            - ropewalk/backend/testreport
          deny: *outward
        flow:
          list-mode: lax
          files:
            - "**/backend/flow/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
            - ropewalk/backend/ticket
            - ropewalk/backend/artifact
          deny: *outward
        board:
          list-mode: lax
          files:
            - "**/backend/board/**"
            - "**/backend/insight/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
            - ropewalk/backend/ticket
            - ropewalk/backend/artifact
            - ropewalk/backend/flow
          deny: *outward
        adapters:
          list-mode: lax
          files:
            - "**/backend/store/**"
            - "**/backend/config/**"
            - "**/backend/agent/**"
            - "**/backend/sandbox/**"
            - "**/backend/git/**"
            - "**/backend/forge/**"
            - "**/backend/intake/**"
            - "**/backend/transfer/**"
            - "**/backend/awake/**"
            - "**/backend/runlog/**"
            - "**/backend/secret/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
            - ropewalk/backend/ticket
            - ropewalk/backend/artifact
            - ropewalk/backend/flow
            - ropewalk/backend/board
            - ropewalk/backend/insight
            - ropewalk/backend/disk
            - ropewalk/backend/turn
            - ropewalk/backend/sandbox
            - ropewalk/backend/runlog
            - ropewalk/backend/transfer
          deny: *outward
        run:
          list-mode: lax
          files:
            - "**/backend/run/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/store, desc: imports point inward}
            - {pkg: ropewalk/backend/step, desc: imports point inward}
            - {pkg: ropewalk/backend/engine, desc: imports point inward}
            - {pkg: ropewalk/backend/service, desc: imports point inward}
            - {pkg: ropewalk/backend/api, desc: imports point inward}
            - {pkg: ropewalk/backend/control, desc: imports point inward}
        step:
          list-mode: lax
          files:
            - "**/backend/step/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/store, desc: imports point inward}
            - {pkg: ropewalk/backend/engine, desc: imports point inward}
            - {pkg: ropewalk/backend/service, desc: imports point inward}
            - {pkg: ropewalk/backend/api, desc: imports point inward}
            - {pkg: ropewalk/backend/control, desc: imports point inward}
        engine:
          list-mode: lax
          files:
            - "**/backend/engine/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/service, desc: imports point inward}
            - {pkg: ropewalk/backend/api, desc: imports point inward}
            - {pkg: ropewalk/backend/control, desc: imports point inward}
        api:
          list-mode: lax
          files:
            - "**/backend/api/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/store, desc: imports point inward}
            - {pkg: ropewalk/backend/step, desc: imports point inward}
            - {pkg: ropewalk/backend/engine, desc: imports point inward}
            - {pkg: ropewalk/backend/service, desc: imports point inward}
            - {pkg: ropewalk/backend/control, desc: imports point inward}
        service:
          list-mode: lax
          files:
            - "**/backend/service/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/control, desc: imports point inward}
        control:
          list-mode: lax
          files:
            - "**/backend/control/**"
            - "!$test"
          allow:
            - ropewalk/backend/fault
            - ropewalk/backend/api
            - ropewalk/backend/service
          deny: *outward
        programs:
          list-mode: lax
          files:
            - "**/app/*.go"
            - "**/app/session/**"
            - "**/backend/cmd/rope/**"
            - "!$test"
          deny:
            - {pkg: ropewalk/backend/store, desc: imports point inward}
            - {pkg: ropewalk/backend/step, desc: imports point inward}
            - {pkg: ropewalk/backend/engine, desc: imports point inward}
            - {pkg: ropewalk/backend/service, desc: imports point inward}
        production:
          list-mode: lax
          files: ["**/backend/**", "!**/backend/{sim,e2e,bench,cmd/ropewalk-sim}/**", "!$test"]
          deny:
            - {pkg: ropewalk/app, desc: imports point inward}
            - {pkg: ropewalk/backend/sim, desc: production code has no doubles}
            - {pkg: ropewalk/backend/e2e, desc: production code has no doubles}

formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: ropewalk
    goimports:
      local-prefixes: [ropewalk]
  exclusions:
    paths: [node_modules, ^build/]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
