<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tilestep-project">
    <comment>Tilestep project</comment>
    <sub-class-of type="application/json"/>
    <icon name="tilestep"/>
    <glob pattern="*.tilestep"/>
  </mime-type>
</mime-info>
