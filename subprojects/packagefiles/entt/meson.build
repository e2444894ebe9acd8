project('entt', 'cpp', version: '3.16.0', license: 'MIT')

entt_dep = declare_dependency(include_directories: 'src')
