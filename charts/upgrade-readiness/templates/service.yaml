apiVersion: v1
kind: Service
metadata:
  {{- include "upgrade-readiness.metadata" . | nindent 2 }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: upgrade-readiness-tls
spec:
  selector: {{- include "upgrade-readiness.selector" . | nindent 4 }}
  ports:
    - name: https
      port: 9443
      targetPort: https
