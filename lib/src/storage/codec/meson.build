sources += files(
  'carried.cpp',
  'carried_storage.cpp',
  'codec_bases.cpp',
  'decode.cpp',
  'encode.cpp',
  'grid_hash.cpp',
  'show.cpp',
)
