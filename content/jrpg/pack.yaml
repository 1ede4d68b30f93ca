id: jrpg
version: 1.0.0
description: Skills of every scope, elements, and AI by rules and by script.
requires:
  standard: "*"
