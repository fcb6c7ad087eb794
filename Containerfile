# Neither base image needs a login. Point them at a mirror with --build-arg.
ARG NODE_IMAGE=registry.access.redhat.com/ubi9/nodejs-22:latest
ARG NGINX_IMAGE=registry.access.redhat.com/ubi9/nginx-126:latest

FROM ${NODE_IMAGE} AS build
WORKDIR /opt/app-root/src
COPY --chown=1001:0 package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY --chown=1001:0 . .
RUN npm run build:web

# The chart brings the nginx configuration, and its scripts need this image's bash and curl.
FROM ${NGINX_IMAGE}
LABEL org.opencontainers.image.title="upgrade-readiness" \
      org.opencontainers.image.description="The Upgrade readiness plugin for the OKD and OpenShift console" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY LICENSE /licenses/LICENSE
COPY --from=build /opt/app-root/src/dist/plugin /opt/app-root/src
USER 1001
CMD ["nginx", "-g", "daemon off;"]
