sources += files(
  'boards.cpp',
  'cell_invariants.cpp',
  'invariants.cpp',
  'layouts.cpp',
  'random_board.cpp',
  'shrink.cpp',
  'sweep.cpp',
  'verify.cpp',
)
