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
    misspell:
      ignore-rules:
        - victoires # a heading in French files
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets:
      - std-error-handling
