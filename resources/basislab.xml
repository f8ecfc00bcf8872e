<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-basislab-scene">
    <comment>BasisLab scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="basislab"/>
    <glob pattern="*.basislab"/>
  </mime-type>
  <mime-type type="application/x-basislab-lesson">
    <comment>BasisLab lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="basislab"/>
    <glob pattern="*.basislesson"/>
  </mime-type>
</mime-info>
