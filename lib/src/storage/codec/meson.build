sources += files(
  'carried.cpp',
  'carried_storage.cpp',
  'codec_bases.cpp',
  'decode.cpp',
  'encode.cpp',
  'show.cpp',
)
