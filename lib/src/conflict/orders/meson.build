sources += files(
  'adjudicate.cpp',
  'adjudicator.cpp',
  'cycle_search.cpp',
  'cycles.cpp',
  'decision_trees.cpp',
)
