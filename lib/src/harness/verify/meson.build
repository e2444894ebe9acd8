sources += files(
  'boards.cpp',
  'invariants.cpp',
  'shrink.cpp',
  'sweep.cpp',
  'verify.cpp',
)
