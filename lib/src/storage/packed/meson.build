sources += files(
  'byte_patch.cpp',
  'packed.cpp',
)
