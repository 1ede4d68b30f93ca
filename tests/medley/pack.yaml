id: medley
description: Levels, options, charges, reserves and questions all at once, for the tests.
requires: { standard: "*" }
