sources += files(
  'entry.cpp',
  'field.cpp',
  'lift.cpp',
  'make_room.cpp',
  'path.cpp',
  'rings.cpp',
  'settle.cpp',
  'shove.cpp',
  'step.cpp',
  'wants.cpp',
)
