sources += files(
  'explore.cpp',
  'explore_graph.cpp',
)
