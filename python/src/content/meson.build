sources += files(
  'maps.cpp',
  'prefabs.cpp',
  'tiled.cpp',
)
