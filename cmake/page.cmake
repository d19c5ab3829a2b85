# Bundles web/ and adds it to the library as two C arrays. The packages that the bundle needs are installed in the
# build folder, so builds share nothing and the source tree stays clean.
find_program(AOTKIT_NODE NAMES node nodejs REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(AOTKIT_NPM NAMES npm REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(web ${PROJECT_SOURCE_DIR}/web)
set(page_folder ${PROJECT_BINARY_DIR}/page)
file(MAKE_DIRECTORY ${page_folder})
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*.ts ${web}/src/*.css)

add_custom_command(
  OUTPUT ${page_folder}/installed
  COMMAND ${CMAKE_COMMAND} -E copy ${web}/package.json ${web}/package-lock.json .
  COMMAND ${AOTKIT_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${page_folder}
  COMMENT "Installing the page's packages"
  VERBATIM)

add_custom_command(
  OUTPUT ${page_folder}/page_assets.c
  COMMAND ${AOTKIT_NODE} ${web}/embed.mjs ${page_folder}
  DEPENDS ${page_folder}/installed ${web}/embed.mjs ${page_sources}
  COMMENT "Bundling the page"
  VERBATIM)

target_sources(aotkit_objects PRIVATE ${page_folder}/page_assets.c)
