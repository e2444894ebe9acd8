sources = files(
  'event.cpp',
  'schedule.cpp',
)
