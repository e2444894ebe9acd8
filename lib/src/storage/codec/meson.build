sources += files(
  'dynamic_type.cpp',
  'dynamic_storage.cpp',
  'codec_bases.cpp',
  'decode.cpp',
  'encode.cpp',
  'enum_value.cpp',
  'grid_hash.cpp',
  'member_defaults.cpp',
  'plain_form.cpp',
  'show.cpp',
  'unordered.cpp',
  'value_order.cpp',
)
