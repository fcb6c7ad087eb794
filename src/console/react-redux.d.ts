// The console provides this module, and `useStore` is the same in every version that it has shipped.
declare module 'react-redux' {
  export function useStore(): { getState(): unknown; subscribe(listener: () => void): () => void };
}
