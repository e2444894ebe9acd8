project('fmt', 'cpp', version: '11.1.1', license: 'MIT')

fmt_dep = declare_dependency(
  include_directories: 'include',
  link_with: static_library('fmt', 'src/format.cc', 'src/os.cc', include_directories: 'include', pic: true),
)
