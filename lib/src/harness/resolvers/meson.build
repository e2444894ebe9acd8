sources += files(
  'outside.cpp',
  'world_resolver.cpp',
)
