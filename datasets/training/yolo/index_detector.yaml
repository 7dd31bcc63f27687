# An Ultralytics pose model: one class (an index) with two keypoints (its rank and its suit), and one stride-8 head.
nc: 1
kpt_shape: [2, 2]
reg_max: 1
activation: torch.nn.ReLU(inplace=True)

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [24, 3, 2]]
  - [-1, 1, Conv, [24, 3, 1]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]] # 4, stride 8
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64, True, 1, [3, 3], 1.0]] # 6, stride 16

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [48, 3, 1]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
