id: atb
version: 1.0.0
description: A real-time gauge, with effects that last and pulse in seconds.
requires:
  standard: "*"
