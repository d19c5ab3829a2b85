# Each file NAME.c in `folder` defines `const <type> <prefix>_NAME`. This adds a source to the list `sources` that
# defines `all_<prefix>s`: a pointer to each of them, in the order of their names, then NULL.
function(aotkit_registry sources folder header type prefix)
  file(GLOB members CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(member ${members})
    get_filename_component(name ${member} NAME_WE)
    string(APPEND declarations "extern const ${type} ${prefix}_${name};\n")
    string(APPEND pointers "&${prefix}_${name}, ")
  endforeach()
  set(generated ${CMAKE_BINARY_DIR}/generated/all_${prefix}s.c)
  file(CONFIGURE OUTPUT ${generated} CONTENT
       "#include \"${header}\"\n${declarations}const ${type} *const all_${prefix}s[] = {${pointers}NULL};\n")
  set(${sources} ${${sources}} ${generated} PARENT_SCOPE)
endfunction()
