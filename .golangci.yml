version: "2"

run:
  relative-path-mode: cfg
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    depguard:
      rules:
        pure-core:
          files: ["${config-path}/core/**", "${config-path}/wasm/**", "!${config-path}/core/cmd/**", "!**/testseed/**", "!$test"]
          deny:
            - { pkg: os, desc: the core touches no file or environment and runs nothing }
            - { pkg: io/ioutil, desc: the core touches no file }
            - { pkg: path/filepath, desc: paths follow the scenario's system and not this machine's }
            - { pkg: net$, desc: the core touches no network }
            - { pkg: net/http, desc: the core touches no network }
            - { pkg: syscall$, desc: the core does not talk to the system }
            - { pkg: time, desc: the core reads no clock }
            - { pkg: log, desc: the core prints nothing }
            - { pkg: math/rand, desc: the same scenario gives the same report }
            - { pkg: crypto/rand, desc: the same scenario gives the same report }
            - { pkg: k8s.io/client-go/tools/clientcmd$, desc: it reads this machine and is the reference in tests }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # ST1005 is left out because errors quote the real tools, capitals and full stops included.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022]

  exclusions:
    presets: [std-error-handling]
    rules:
      - { linters: [revive], text: "^error-strings:" }
