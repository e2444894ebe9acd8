diplomacy_sources = files(
  'main.cpp',
  'map.cpp',
  'orders.cpp',
  'rules.cpp',
  'text.cpp',
)
