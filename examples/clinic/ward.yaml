image: ward.png
mode: trinary
resolution: 0.1
origin: [-8.0, -6.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
