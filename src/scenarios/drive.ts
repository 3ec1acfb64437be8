export { drive } from '../play/script.ts';
