project('cpp-httplib', 'cpp', version: '0.53.1', license: 'MIT')

# Only the header, with no TLS or compression, which a server on the loopback interface does not need.
sockets = meson.get_compiler('cpp').find_library('ws2_32', required: host_machine.system() == 'windows')
httplib_dep = declare_dependency(include_directories: '.', dependencies: [dependency('threads'), sockets])
