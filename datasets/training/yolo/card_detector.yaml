# An Ultralytics pose model: one class (a card that no other covers), and one stride-16 head. Its five keypoints are
# an oriented box that may be sheared, as referee/sight/card_detector.py decodes it.
nc: 1
kpt_shape: [5, 2]
reg_max: 1
activation: torch.nn.ReLU(inplace=True)

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [32, 3, 1]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]] # stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 1.0]] # stride 16
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 1.0]]

head:
  - [[-1], 1, Pose, [nc, kpt_shape]]
