sources += files(
  'geometry.cpp',
  'inflate.cpp',
  'layer_data.cpp',
  'objects.cpp',
  'properties.cpp',
  'reader.cpp',
  'tiled_files.cpp',
  'tiled_map.cpp',
  'xml.cpp',
  'xml_file.cpp',
)
