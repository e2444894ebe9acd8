sources = files(
  'contest.cpp',
  'give_way.cpp',
  'moves.cpp',
  'rules.cpp',
)
