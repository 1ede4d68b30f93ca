id: standard
version: 1.0.0
description: The standard effects.
library: true
