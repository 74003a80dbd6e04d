# djLint's formatter leaves a long line alone where a break could show on the page, so its linter checks the length.
- rule:
    name: S001
    message: Line is longer than 120 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
