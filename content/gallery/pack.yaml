id: gallery
version: 1.0.0
description: Forty well-known effects, each a short script.
requires:
  standard: "*"
