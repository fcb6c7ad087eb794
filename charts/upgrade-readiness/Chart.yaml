apiVersion: v2
name: upgrade-readiness
description: A console plugin that tells whether an OKD or OpenShift upgrade will go through, and how to repair it if not.
type: application
version: 0.1.0
appVersion: 0.1.0
# OpenShift 4.12 is Kubernetes 1.25.
kubeVersion: '>=1.25.0-0'
keywords: [okd, openshift, console-plugin, upgrade]
annotations:
  artifacthub.io/license: Apache-2.0
