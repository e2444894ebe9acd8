sources = files(
  'entries.cpp',
  'glyphs.cpp',
  'inference.cpp',
  'map.cpp',
  'map_lines.cpp',
  'map_margin.cpp',
  'map_titles.cpp',
  'prefabs.cpp',
)
