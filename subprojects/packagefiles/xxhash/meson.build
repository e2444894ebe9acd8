project('xxhash', 'cpp', version: '0.8.3', license: 'BSD-2-Clause')

# Only the header, since yore inlines it.
xxhash_dep = declare_dependency(include_directories: '.')
