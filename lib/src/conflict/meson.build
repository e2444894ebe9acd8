sources = files(
  'contest.cpp',
  'dice.cpp',
  'give_way.cpp',
  'move_in_steps.cpp',
  'movement.cpp',
  'moves.cpp',
  'rules.cpp',
)
subdir('steps')
subdir('orders')
