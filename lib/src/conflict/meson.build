sources = files(
  'contest.cpp',
  'give_way.cpp',
  'movement.cpp',
  'moves.cpp',
  'rules.cpp',
)
