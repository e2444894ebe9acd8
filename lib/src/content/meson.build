sources = files(
  'entries.cpp',
  'inference.cpp',
  'map.cpp',
  'prefabs.cpp',
)
