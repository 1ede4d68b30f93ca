id: gallery_rounds
version: 1.0.0
description: The gallery in rounds, with commands chosen at each round's start.
requires:
  gallery: "*"
