sources += files(
  'entry.cpp',
  'field.cpp',
  'firm_rows.cpp',
  'lift.cpp',
  'make_room.cpp',
  'path.cpp',
  'rings.cpp',
  'settle.cpp',
  'shove.cpp',
  'step.cpp',
  'wants.cpp',
)
