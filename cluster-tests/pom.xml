<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.linewise</groupId>
    <artifactId>linewise-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>linewise-cluster-tests</artifactId>
  <name>Linewise cluster tests</name>
  <description>Tests on an in-process HDFS and YARN.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- The cluster has Hadoop's versions of libraries, as a real one does, and not Linewise's. -->
    <jackson.version>2.18.6</jackson.version>
    <slf4j.version>1.7.36</slf4j.version>
    <agent.jar>${project.build.directory}/${project.build.finalName}-tests.jar</agent.jar>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>commons-io</groupId>
        <artifactId>commons-io</artifactId>
        <version>2.16.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minikdc</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- These two only have to be built first: the tests run them as processes. -->
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-cli</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.linewise</groupId>
      <artifactId>linewise-examples</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>agent</id>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.linewise.cluster.LoopbackAgent</Premain-Class>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>"-javaagent:${agent.jar}" -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1
            --add-opens=java.base/java.lang=ALL-UNNAMED</argLine>
          <classesDirectory>${project.build.outputDirectory}</classesDirectory>
          <classpathDependencyExcludes>
            <exclude>dev.linewise:linewise-cli</exclude>
            <exclude>dev.linewise:linewise-examples</exclude>
          </classpathDependencyExcludes>
          <systemPropertyVariables>
            <linewise.home>${project.basedir}/..</linewise.home>
            <linewise.version>${project.version}</linewise.version>
            <agent.jar>${agent.jar}</agent.jar>
            <test.build.data>${project.build.directory}/cluster</test.build.data>
          </systemPropertyVariables>
        </configuration>
        <!-- Hadoop's security is set for a whole JVM, so the test with Kerberos gets its own. -->
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <excludedGroups>kerberos</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>kerberos</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <groups>kerberos</groups>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
