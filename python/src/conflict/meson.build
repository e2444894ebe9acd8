sources += files(
  'board.cpp',
  'movement.cpp',
  'resolve.cpp',
  'units.cpp',
  'verify.cpp',
)
