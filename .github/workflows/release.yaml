name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yaml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: azure/setup-helm@v4

      - name: Check that the tag is the package's version
        run: |
          version=$(jq -r .version package.json)
          test "$GITHUB_REF_NAME" = "v$version"
          echo "VERSION=$version" >> "$GITHUB_ENV"
          echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >> "$GITHUB_ENV"

      - name: Pack the command
        run: |
          mkdir "$RUNNER_TEMP/release"
          npm ci --ignore-scripts
          npm pack --pack-destination "$RUNNER_TEMP/release"

      - name: Publish the image
        run: |
          podman login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          podman build --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --tag "$REGISTRY/upgrade-readiness:$VERSION" .
          podman push --digestfile "$RUNNER_TEMP/digest" "$REGISTRY/upgrade-readiness:$VERSION"

      - name: Publish the chart, with that image as its default
        run: |
          export IMAGE="$REGISTRY/upgrade-readiness"
          yq --inplace '.image.repository = strenv(IMAGE) | .image.tag = strenv(VERSION)' charts/upgrade-readiness/values.yaml
          helm package charts/upgrade-readiness --destination "$RUNNER_TEMP"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          helm push "$RUNNER_TEMP/upgrade-readiness-$VERSION.tgz" "oci://$REGISTRY/charts"

      - name: Publish the package
        run: >-
          gh release create "$GITHUB_REF_NAME" "$RUNNER_TEMP"/release/*.tgz --generate-notes
          --notes "Image: $REGISTRY/upgrade-readiness@$(cat "$RUNNER_TEMP/digest")"
