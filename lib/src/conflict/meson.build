sources = files(
  'contest.cpp',
  'dice.cpp',
  'give_way.cpp',
  'movement.cpp',
  'moves.cpp',
  'rules.cpp',
)
subdir('orders')
