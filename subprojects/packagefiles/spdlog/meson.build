project('spdlog', 'cpp', version: '1.15.3', license: 'MIT')

# Only the headers, since one file of yore uses it.
spdlog_dep = declare_dependency(
  include_directories: 'include',
  compile_args: '-DSPDLOG_FMT_EXTERNAL',
  dependencies: dependency('fmt', version: '>=11', include_type: 'system'),
)
