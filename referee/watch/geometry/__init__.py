"""Where the table is in the camera's picture. `placement.Placement` holds that, and nothing else moves the table.

| file | finds |
|---|---|
| `turns`, `nudges` | that the whole picture has turned or slid |
| `moves` | where the zone and the seats are afterwards |
| `plane_fit`, `fitted_view`, `slant` | the camera's slant, from the cards, and the top view that sight crops from |
| `zone_keeper` | that the cards land outside the zone |
"""
