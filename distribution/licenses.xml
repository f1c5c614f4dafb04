<?xml version="1.0" encoding="UTF-8"?>
<!--
  The licences of a bundle, which the release archive has too. A library whose jar has no licence
  gets one from the folder licenses, or the text of the Apache License if that is its own.
-->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
           xsi:schemaLocation="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0 https://maven.apache.org/xsd/assembly-component-2.2.0.xsd">
  <dependencySets>
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.linewise:*</exclude>
      </excludes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/**/*LICENSE*</include>
          <include>META-INF/**/*NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <fileSet>
      <directory>${project.parent.basedir}/distribution/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <includes>
        <include>automaton/*</include>
        <include>xz/*</include>
        <include>zstd-jni/*</include>
      </includes>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${project.parent.basedir}/LICENSE</source>
    </file>
    <file>
      <source>${project.parent.basedir}/distribution/NOTICE</source>
    </file>
    <file>
      <source>${project.parent.basedir}/LICENSE</source>
      <outputDirectory>licenses/lz4-java</outputDirectory>
    </file>
  </files>
</component>
