sources += files(
  'compression.cpp',
  'container.cpp',
  'file_head.cpp',
  'frames.cpp',
  'salvage.cpp',
)
