<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>licenses</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>META-INF</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>licenses.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
