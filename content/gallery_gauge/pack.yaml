id: gallery_gauge
version: 1.0.0
description: The gallery under the real-time gauge.
requires:
  gallery: "*"
