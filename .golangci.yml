version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - exhaustive
    - misspell
    - nilerr
    - unconvert
    - unparam
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets:
      - std-error-handling
