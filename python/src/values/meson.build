sources += files(
  'converter.cpp',
  'from_python.cpp',
  'grid.cpp',
  'packing.cpp',
  'places.cpp',
  'text.cpp',
  'to_python.cpp',
)
